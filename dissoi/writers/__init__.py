"""Results as a page, Markdown, a workbook, terminal text and plots."""
