# pnpm stops at an install script that nobody has ruled on. esbuild works without its script.
allowBuilds:
  esbuild: false
