"""Neural-free named-entity recognition for Arabic, Chinese and Persian."""
