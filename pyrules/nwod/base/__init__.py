"""The published game. It announces events, and names no house rule."""
