"""The Topic-Aspect Model (Paul and Girju 2010), fitted by collapsed Gibbs sampling."""
