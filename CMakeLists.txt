# The patched engine adds this folder to its own build (scripts/build.sh), and then the bridge is built too.
# Configured on its own, it builds the library and its unit tests.
cmake_minimum_required(VERSION 3.16)
project(three_d LANGUAGES C)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(CGLM REQUIRED cglm)

# What the library, its tests and the bridge have in common.
add_library(r3d_interface INTERFACE)
target_include_directories(r3d_interface INTERFACE src)
target_compile_definitions(r3d_interface INTERFACE CGLM_ALL_UNALIGNED)

# The engine's options apply to its whole tree, and many are for C++ alone.
function(r3d_set_c_options TARGET)
    set_target_properties(${TARGET} PROPERTIES C_STANDARD 11 COMPILE_OPTIONS "")
    target_compile_options(${TARGET} PRIVATE -O3 -g1 -fno-math-errno -fno-trapping-math -ffp-contract=off -Wall -Wextra -Wshadow -Wno-type-limits -Wno-psabi)
endfunction()

file(GLOB_RECURSE LIBRARY_SOURCES CONFIGURE_DEPENDS src/3d/*.c)
set(GL_SOURCES ${LIBRARY_SOURCES})
list(FILTER GL_SOURCES INCLUDE REGEX "/src/3d/gl/[^/]*$")
list(REMOVE_ITEM LIBRARY_SOURCES ${GL_SOURCES} ${PROJECT_SOURCE_DIR}/src/3d/reserve.c)

# It holds stb_ds's code, which is not ours to sanitise, so all builds of the library share one copy.
add_library(r3d_reserve STATIC src/3d/reserve.c)
r3d_set_c_options(r3d_reserve)
target_link_libraries(r3d_reserve PUBLIC r3d_interface PkgConfig::STB Threads::Threads)

get_directory_property(ENGINE_DEFINITIONS COMPILE_DEFINITIONS)
if(WITH_OPENGL IN_LIST ENGINE_DEFINITIONS)
    include(cmake/EmbedShaders.cmake)
    pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)
endif()

# Further arguments, here and for the bridge, go to add_library.
function(r3d_add_library TARGET)
    add_library(${TARGET} STATIC ${ARGN} ${LIBRARY_SOURCES})
    r3d_set_c_options(${TARGET})
    target_link_libraries(${TARGET} PUBLIC r3d_reserve PkgConfig::XXHASH m)
    if(TARGET PkgConfig::EPOXY)
        target_sources(${TARGET} PRIVATE ${GL_SOURCES})
        target_include_directories(${TARGET} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${TARGET} PUBLIC PkgConfig::EPOXY)
    endif()
endfunction()

function(r3d_add_bridge TARGET LIBRARY)
    file(GLOB BRIDGE_SOURCES CONFIGURE_DEPENDS src/bridge/*.cpp)
    add_library(${TARGET} STATIC ${ARGN} ${BRIDGE_SOURCES})
    target_link_libraries(${TARGET} PUBLIC ${LIBRARY} PRIVATE openttd::languages openttd::settings openttd::script_api)
endfunction()

r3d_add_library(r3d)

if(TARGET openttd_lib)
    r3d_add_bridge(three_d_bridge r3d)
    # Only for linking, so that a change of options here does not compile the engine again.
    target_include_directories(openttd_lib PRIVATE src)
    # Named by absolute paths, as the engine has them, they would keep ccache from sharing objects between checkouts.
    set_target_properties(openttd_lib PROPERTIES PRECOMPILE_HEADERS "<stdafx.h>;<core/format.hpp>")
    target_link_libraries(openttd three_d_bridge)
    target_link_libraries(openttd_test PRIVATE three_d_bridge)
    if(ICU_i18n_FOUND)
        # The engine calls it too, and since ICU 76 icu-i18n no longer brings it along.
        pkg_check_modules(ICU_UC REQUIRED IMPORTED_TARGET icu-uc)
        target_link_libraries(r3d_interface INTERFACE $<LINK_ONLY:PkgConfig::ICU_UC>)
    endif()
    include(cmake/Install.cmake)
    include(cmake/Sanitize.cmake)
endif()

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(CMOCKA_FOUND)
    add_custom_target(r3d_tests)
    file(GLOB TEST_SOURCES CONFIGURE_DEPENDS src/tests/test_*.c)
    file(GLOB FIXTURE_SOURCES CONFIGURE_DEPENDS src/tests/fixtures/*.c)
    add_library(r3d_fixtures OBJECT EXCLUDE_FROM_ALL ${FIXTURE_SOURCES})
    r3d_set_c_options(r3d_fixtures)
    target_link_libraries(r3d_fixtures PUBLIC r3d PkgConfig::CMOCKA)
    foreach(SOURCE IN LISTS TEST_SOURCES)
        get_filename_component(NAME ${SOURCE} NAME_WE)
        add_executable(${NAME} EXCLUDE_FROM_ALL ${SOURCE})
        r3d_set_c_options(${NAME})
        target_link_libraries(${NAME} PRIVATE r3d_fixtures)
        add_dependencies(r3d_tests ${NAME})
    endforeach()
endif()
