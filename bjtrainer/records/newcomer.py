"""Whether a profile's owner has yet to be welcomed."""

from bjtrainer.records.database import explained, reading
from bjtrainer.records.profile import Profile


def claim_welcome(profile: Profile) -> bool:
    """True only once, and only for a profile with no play and no settings of its own."""
    if profile.has_personal_sittings():
        return False
    with explained(profile.path, "read"), reading(profile.path) as connection:
        stored = connection and connection.execute("SELECT settings FROM player").fetchone()
    if stored != ("{}",):
        return False
    # Written out in full, the default settings are no longer those of a new profile.
    profile.save_settings(profile.settings())
    return True
