"""Drawing on pyqtgraph views."""
