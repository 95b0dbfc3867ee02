"""The two small pretrained models: an encoder of meaning and a judge of entailment."""
