"""Side tables: small lists, such as targets or competitors' prices, that attach to any data set."""
