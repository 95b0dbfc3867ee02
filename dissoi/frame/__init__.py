"""The points that people make, who makes each, and quotes in pairs."""
