# The kernel links nothing of the front ends, engines or provers.
add_part(kernel FOLDERS . rules arithmetic arithmetic/rules LINKS support)
