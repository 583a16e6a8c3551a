"""The web app that needs no server: writing its folder, and answering its pages from a worker in the browser."""
