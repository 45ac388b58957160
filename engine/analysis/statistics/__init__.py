"""How sure the optimum is: standard errors, and tests of features and of fit."""
