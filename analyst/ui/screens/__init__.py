"""One module or package a screen. Each file of `pages/` calls one."""
