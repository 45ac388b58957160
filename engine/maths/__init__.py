"""The lecture, in NumPy. Read it in this order:

model       z = w·x + b, and f = σ(z)
losses      loss(z, y), and its slope f − y
cost        J = mean(loss), and its gradient X·(f − y) / m
optimizers  θ ← θ − α·gradient, and its relatives
descent     the training loop
softmax     three or more classes: Pₖ = e^zₖ / Σ e^zⱼ, and the slope P − Y

`features` turns columns into the terms x, each in one of the `forms`, such as a logarithm or one of
the `rules`. `scaling` standardises the terms, and `design` lays them out as X. `newton` uses the
second derivatives, and `lasso` and `lasso_newton` are the L1 penalty. `multiclass` fits `softmax`
to the same loop.

Three things are there only for speed, and can be skipped: `shortcuts`, the cutting of X into
blocks in `design`, and the loss and slope that share one exponential in `total_and_slopes`.
"""
