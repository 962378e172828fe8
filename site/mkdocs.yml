site_name: W3CS for Java
docs_dir: target/pages
site_dir: target/site
use_directory_urls: false
strict: true
hooks: [hooks.py]
theme:
  name: material
  font: false
  logo: viewer/logo.svg
  favicon: viewer/logo.svg
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      accent: teal
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      accent: teal
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }
  features: [navigation.sections, navigation.top, search.highlight]
markdown_extensions:
  - tables
  - attr_list
  - pymdownx.superfences
  - toc: { permalink: true }
