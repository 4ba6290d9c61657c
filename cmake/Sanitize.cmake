# openttd-3d-asan and openttd-3d-tsan: the engine's own objects, linked with instrumented copies of the library and
# the bridge. They lie beside the game, so as to find its data.
function(r3d_add_sanitized_game NAME SANITIZERS)
    set(FLAGS -O1 -g1 -fno-omit-frame-pointer -fsanitize=${SANITIZERS} -fno-sanitize-recover=all)

    r3d_add_library(r3d_${NAME} EXCLUDE_FROM_ALL src/tests/probes/probes.c)
    target_compile_options(r3d_${NAME} PRIVATE ${FLAGS} -include ${PROJECT_SOURCE_DIR}/src/tests/probes/probes.h)
    r3d_add_bridge(three_d_bridge_${NAME} r3d_${NAME} EXCLUDE_FROM_ALL)
    target_compile_options(three_d_bridge_${NAME} PRIVATE ${FLAGS} -O0)
    # clang-tidy checks a file once for each of its compile commands.
    set_target_properties(r3d_${NAME} three_d_bridge_${NAME} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

    get_target_property(MAIN_SOURCES openttd SOURCES)
    add_executable(openttd_${NAME} EXCLUDE_FROM_ALL ${MAIN_SOURCES})
    set_target_properties(openttd_${NAME} PROPERTIES
        OUTPUT_NAME ${BINARY_NAME}-${NAME} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
    target_link_options(openttd_${NAME} PRIVATE -fsanitize=${SANITIZERS})
    target_link_libraries(openttd_${NAME} PRIVATE openttd_lib openttd::basesets three_d_bridge_${NAME})
endfunction()

r3d_add_sanitized_game(asan address,undefined,float-cast-overflow)
r3d_add_sanitized_game(tsan thread)
