"""What MkDocs calls as it builds the site."""

import logging
import re
from pathlib import Path

from mkdocs.structure.files import File

_log = logging.getLogger("mkdocs.hooks")


def on_files(files, config):
    """Lay the site out as the repository is, so that a link that works on a git host works in both.

    MkDocs would put docs/ at the top of the site and see nothing outside it. Here docs/ stays a
    folder, bench_results/ lies beside it, and the README is the home page.
    """
    root = Path(config.config_file_path).parent
    paths = [root / "README.md", root / "CHANGELOG.md", *sorted(root.glob("bench_results/*"))]
    for file in [file for file in files if file.src_dir == config.docs_dir]:
        files.remove(file)
        paths.append(Path(file.abs_src_path))
    for path in paths:
        if path.is_file() and path.suffix not in {".py", ".pyc"}:
            name = path.relative_to(root).as_posix()
            files.append(File(name, str(root), config.site_dir, config.use_directory_urls))
    return files


def on_post_page(output, page, config):
    """Warn, and so fail a strict build, of a name that the reader cannot look up."""
    # A name of ours that no page describes is left without a link, and has its path as a title.
    hidden = set(re.findall(r'<span title="(puzzlecore\.[\w.]+)', output))
    for signature in re.findall(r'<div class="doc-signature.*?</div>', output, re.DOTALL):
        hidden.update(re.findall(r"\b_[A-Za-z]\w*", re.sub("<[^>]*>", "", signature)))
    if hidden:
        _log.warning("%s shows private names: %s", page.file.src_uri, ", ".join(sorted(hidden)))
