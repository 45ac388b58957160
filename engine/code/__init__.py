"""Checking a student's own sigmoid, cost, gradient and descent. See docs/your-code.md.

`source` reads a file, `process` runs it in a child, and `explaining` words the `findings`.
In the `child`, `loading` takes the functions from the source, `forms` says how to call each, and
`judging` compares what it returns on the `examples` with the `formulas` and their `slips`.
"""
