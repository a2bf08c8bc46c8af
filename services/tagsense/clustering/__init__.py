"""The methods that find a tag's senses."""
