# `cmake --install` and the Debian package. The engine looks for its data beside the executable first, so the two
# share a private folder, and GLOBAL_DIR is left to the base sets and to the system's own OpenTTD.
include(GNUInstallDirs)
set(GAME_DIR lib/${BINARY_NAME})
set(DOC_DIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/${BINARY_NAME})

install(TARGETS openttd RUNTIME DESTINATION ${GAME_DIR})
install(DIRECTORY ${CMAKE_BINARY_DIR}/lang ${CMAKE_BINARY_DIR}/baseset ${CMAKE_BINARY_DIR}/game
    DESTINATION ${GAME_DIR})
# The folders under ai/ are the engine's regression tests.
install(DIRECTORY ${CMAKE_BINARY_DIR}/ai DESTINATION ${GAME_DIR} REGEX "/ai/[^.]+$" EXCLUDE)

install(PROGRAMS packaging/openttd-3d.sh DESTINATION bin RENAME ${BINARY_NAME})
install(FILES packaging/openttd-3d.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
install(FILES packaging/openttd-3d.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(DIRECTORY ${CMAKE_BINARY_DIR}/media/icons DESTINATION ${CMAKE_INSTALL_DATAROOTDIR})
install(FILES LICENSE DESTINATION ${DOC_DIR} RENAME copyright)
install(FILES README.md ${CMAKE_SOURCE_DIR}/CREDITS.md DESTINATION ${DOC_DIR} OPTIONAL)
install(DIRECTORY docs DESTINATION ${DOC_DIR})

file(STRINGS scripts/lib/pin.sh ENGINE_VERSION REGEX "^ENGINE_VERSION=")
string(REPLACE "ENGINE_VERSION=" "" CPACK_PACKAGE_VERSION ${ENGINE_VERSION})
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_NAME ${BINARY_NAME})
set(CPACK_PACKAGE_CONTACT "The OpenTTD 3D project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "OpenTTD with a free 3D camera")
set(CPACK_PACKAGE_DESCRIPTION "The unchanged transport game, seen from any angle. The 3D world is built from\n\
the game's own sprites, so every graphics set and NewGRF works.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openttd-opengfx, libgl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openttd-opensfx")
include(CPack)
