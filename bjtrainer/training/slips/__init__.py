"""Why a running count went wrong."""
