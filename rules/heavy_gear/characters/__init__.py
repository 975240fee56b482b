"""Characters between fights: what they cost, how they improve, and other tools' files of them."""
