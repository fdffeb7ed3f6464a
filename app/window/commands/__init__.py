"""What the menus, the toolbar and the shortcuts do."""
