add_part(support FOLDERS . LINKS PkgConfig::gmp fmt::fmt OpenMP::OpenMP_CXX)
