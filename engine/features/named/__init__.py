"""The thesis's named features, which fill the feature table. `features.extract` lists them."""
