add_suite(docs)
