"""MkDocs hooks that turn the repository's own Markdown into the site, so that no fact is written twice."""
import posixpath
import re
from pathlib import Path

import pygal

ROOT = Path(__file__).parent.parent
SOURCES = "https://github.com/w3cs/w3cs-java/blob/main/"
GENERATED = [
    {"The viewer, playing the demo": "demo.md"},
    {"Kaitai diagrams": "diagrams.md"},
    {"Conformance report": "conformance.html"},
]


def on_config(config):
    """The README's tables of pages, one for each task, are the navigation."""
    config["nav"] = [{"Home": "README.md"}, {"Javadoc": "javadoc/index.html"}]
    for task, table in re.findall(r"^### (.+)\n\n((?:\|.*\n)+)", (ROOT / "README.md").read_text(), re.M):
        config["nav"].append({task: [{title: path} for title, path in re.findall(r"^\| \[(.+?)\]\((\S+\.md)\)", table, re.M)]})
    config["nav"].append({"Generated": GENERATED})


def on_page_markdown(markdown, page, config, files):
    def link_to_source(match):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page.file.src_uri), match[1]))
        in_site = files.get_file_from_path(path) or not (ROOT / path).exists()  # the strict build reports the latter
        return match[0] if in_site else f"]({SOURCES}{path})"

    markdown = re.sub(r"\]\((?!https?:|#)([^)#]+)\)", link_to_source, markdown)
    # Search finds headings, so each rule becomes one.
    markdown = re.sub(r"^\*\*(\d+\.\d+) ([A-Z0-9_]+)\.\*\* *", r"### \1 \2 {: #rule-\1 }\n\n", markdown, flags=re.M)
    # GitHub needs a bar in a table escaped even inside code, where Python-Markdown would show the backslash.
    markdown = re.sub(r"^\|.*", lambda row: re.sub(r"`.*?`", lambda code: code[0].replace("\\|", "|"), row[0]), markdown, flags=re.M)
    return re.sub(r"<!-- chart: (.+?) -->\n((?:\|.*\n)+)", lambda match: chart(match, page, config), markdown)


def chart(match, page, config):
    """Draws the named columns of the table that follows a chart comment."""
    header, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in match[2].splitlines())
    style = pygal.style.Style(background="white", font_family="sans-serif", colors=("#0d9488", "#f59e0b", "#64748b", "#cbd5e1"))
    bars = pygal.Bar(style=style, height=320, legend_at_bottom=True, js=[], x_labels=[row[0] for row in rows])
    for column in match[1].split("; "):
        bars.add(column, [float(row[header.index(column)].replace(",", "")) for row in rows])
    return f"![A bar chart of the table below]({bars.render_data_uri()})\n\n{match[2]}"
