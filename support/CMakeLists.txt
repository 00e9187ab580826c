add_part(support FOLDERS . LINKS tsl::robin_map PkgConfig::gmp fmt::fmt OpenMP::OpenMP_CXX)
