# Writes shader_sources.h, in which NAME.vert is the string NAME_VERT, and so on. Editing a shader configures again.
file(GLOB SHADERS CONFIGURE_DEPENDS src/3d/gl/shaders/*.vert src/3d/gl/shaders/*.frag)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SHADERS})

set(SHADER_SOURCES "")
foreach(SHADER IN LISTS SHADERS)
    get_filename_component(NAME ${SHADER} NAME)
    string(MAKE_C_IDENTIFIER ${NAME} NAME)
    string(TOUPPER ${NAME} NAME)
    file(READ ${SHADER} BYTES HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" BYTES ${BYTES})
    string(APPEND SHADER_SOURCES "static const char ${NAME}[] = \"${BYTES}\";\n")
endforeach()
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/shader_sources.h CONTENT "${SHADER_SOURCES}")
