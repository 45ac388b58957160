"""The cost over two parameters, as a map and as a surface."""
