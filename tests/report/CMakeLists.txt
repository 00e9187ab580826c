add_suite(report)
