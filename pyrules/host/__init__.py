"""The calls behind menus, forms, cards and the map. They serve the shim and are not public."""
