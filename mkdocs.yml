site_name: Shrinkage
site_description: Ridge, lasso and elastic net where the data cannot decide, with every number computed.
site_url: !ENV [SITE_URL, ""]
copyright: Independent of any exam body. Text and code are under the MIT license; the data carry their own.
strict: true
watch: [src]

theme:
  name: material
  custom_dir: overrides
  font: false
  logo: assets/icon.svg
  favicon: assets/icon.svg
  features:
    - content.tabs.link
    - navigation.footer
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/white-balance-sunny, name: Switch to light mode }

extra:
  generator: false

extra_css:
  - assets/styles/book.css
  - assets/styles/frame.css
  - assets/shrinkage/maths.css
  - assets/shrinkage/computed.css
  - assets/styles/answers.css
  - assets/styles/explorer.css
  - assets/styles/workbench.css

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 2
            members_order: source
            show_bases: false
            show_labels: false
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            separate_signature: true
            show_signature_annotations: false
            docstring_section_style: list

markdown_extensions:
  - shrinkage.pages:
      strict: true
      notation: shrinkage.lessons.notation
      runnable: [numpy, shrinkage]
      workers: !ENV [SITE_WORKERS, 4]
      link_assets: false # extra_css and overrides/main.html link them from every page
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - smarty
  - tables
  - toc: { permalink: true, toc_depth: 2 }
  - pymdownx.blocks.caption
  - pymdownx.details
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - exam-review.md
  - Lessons:
      - tutorials/ridge-lasso-elastic-net.md
      - tutorials/count-your-columns.md
      - tutorials/more-predictors-than-rows.md
      - tutorials/exact-duplicates.md
      - tutorials/duplicates-in-disguise.md
      - tutorials/is-my-solution-unique.md
      - tutorials/elastic-net-and-grouping.md
      - tutorials/tuning-without-leakage.md
      - tutorials/lasso-or-stepwise.md
      - tutorials/claim-counts.md
      - tutorials/logistic-regression.md
      - tutorials/priors-and-components.md
      - tutorials/reading-glmnet-output.md
  - Case studies:
      - case-studies/thin-book.md
      - case-studies/real-duplicates.md
      - case-studies/property-fund.md
  - Try it yourself:
      - practice/index.md
      - practice/written-tasks.md
      - practice/set.md
      - practice/progress.md
      - workbench.md
  - Reference:
      - reference/formulas.md
      - reference/glossary.md
      - reference/sources.md
      - reference/api.md
  - For authors:
      - reference/how-numbers-are-checked.md
      - reference/writing-a-lesson.md
      - reference/benchmarks.md
