# `cmake --install`, and a .deb from CPack.
install(TARGETS shuffleproof)
if(TARGET shuffleproof-c)
  # The main program looks for it here, relative to itself.
  install(TARGETS shuffleproof-c DESTINATION libexec/shuffleproof)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LLVM_VERSION_MAJOR}")
endif()
install(FILES docs/shuffleproof.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC PATTERN *.1 EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The shuffleproof developers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Follows every path of random choices through a shuffle, written in pseudo-code,\nC, C++, Python, Java or JavaScript, and backs each verdict with a proof that a\nsmall kernel checks.")
include(CPack)
