add_suite(enumerate questions)
