"""The strips above and beneath the plots."""
