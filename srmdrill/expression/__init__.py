"""The formula language: its AST, parser, evaluator and printers."""
