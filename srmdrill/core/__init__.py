"""The model of a problem: parameters, formulas, the trace, and what derives from the trace."""
