"""The page's own files, and the policy that they run under."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
# Not `mimetypes`, which on Windows believes the registry, where scripts are often plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def read_assets(folder: Path = STATIC) -> dict[str, bytes]:
    """Each file's content, by its relative URL."""
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in sorted(folder.rglob("*"))
        if file.suffix in MEDIA_TYPES and not file.name.startswith(".")
    }


def policy(scripts: str = "'self'") -> str:
    """A content security policy that allows the site's own files and nothing else."""
    own = "".join(f"{kind}-src 'self'; " for kind in ("style", "img", "connect", "manifest"))
    return f"default-src 'none'; script-src {scripts}; {own}base-uri 'none'; form-action 'none'"
