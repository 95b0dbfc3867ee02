"""Any supported file to columns of strings, and tables back to files."""
