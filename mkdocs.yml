# `mkdocs build --strict` writes the manual and the API reference to build/site.
site_name: puzzlecore
site_description: L-tromino tilings, Rubik's cubes and de Bruijn sequences
site_dir: build/site
use_directory_urls: false  # so that pages open from disk, and <img> paths hold as written
hooks: [docs/_site/hooks.py]  # paths below are from the repository's root, as it explains
watch: [README.md, CHANGELOG.md, bench_results, src]

theme:
  name: readthedocs  # which bundles its fonts and scripts
  highlightjs: false  # that would come from another host; Pygments colours the code instead
  navigation_depth: 3
extra_css: [docs/_site/style.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.betterem:
      smart_enable: all  # so that k**n <= 2**64 is not taken for bold
  - pymdownx.highlight:
      default_lang: text
      noclasses: true  # inline colours, which need no style sheet
  - pymdownx.superfences
  - toc:
      # The same anchors as on a git host.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            allow_inspection: false  # read the source, so that the kernels need not be built
            docstring_style: numpy
            extensions: [docs/_site/signatures.py, docs/_site/parameters.py]
            filters: public  # what `__all__` lists
            inherited_members: true
            members_order: [__all__, source]
            merge_init_into_class: true
            heading_level: 2
            show_root_toc_entry: false
            show_root_members_full_path: true
            show_source: false
            show_overloads: false
            separate_signature: true
            show_signature_annotations: true
            signature_crossrefs: true
            line_length: 88

nav:
  - Home: README.md
  - Manual:
      - docs/conventions.md
      - docs/tromino.md
      - docs/regions.md
      - docs/polyomino.md
      - docs/cube.md
      - docs/real-cube.md
      - docs/solving.md
      - docs/searching.md
      - docs/debruijn.md
      - docs/sprites.md
      - docs/recipes.md
      - docs/verifying.md
      - docs/storage.md
      - docs/jit.md
      - CHANGELOG.md
  - API reference:
      - docs/reference/index.md
      - docs/reference/puzzlecore.md
      - docs/reference/tromino.md
      - docs/reference/polyomino.md
      - docs/reference/cube.md
      - docs/reference/debruijn.md
      - docs/reference/storage.md
      - docs/reference/jit.md
      - docs/reference/compare.md
      - docs/reference/plain.md
  - How it works:
      - docs/algorithms.md
      - docs/algorithms-tromino.md
      - docs/algorithms-cube.md
      - docs/algorithms-debruijn.md
      - docs/architecture.md
      - docs/benchmarks.md
      - bench_results/README.md
      - bench_results/all.md
