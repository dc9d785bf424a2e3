"""What is done before and between battles: forces, scenarios and carrying on."""
