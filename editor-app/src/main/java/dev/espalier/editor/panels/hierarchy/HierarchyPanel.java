package dev.espalier.editor.panels.hierarchy;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.EDIT;
import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorCommand.Menu;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.RowSelector;
import dev.espalier.editor.ui.paging.VirtualRows;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.SearchField;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableBooleanValue;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The tree of a world's entities, with its search box, and the commands that act on the selected entities. */
public final class HierarchyPanel implements EditorPanel {
    private final WorldSession session;
    private final HierarchyModel model;
    private final EntityCommandQueue steps;
    private final EntityActions actions;
    private final ClipboardActions clipboard;
    private final HierarchyListView tree;
    private final TextField search;
    private final BorderPane root = new BorderPane();
    private final ContextMenu menu = new ContextMenu();
    private final List<EditorCommand> commands = new ArrayList<>();
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final BooleanProperty selected = new SimpleBooleanProperty();
    private final ChangeListener<List<String>> onSelection = (property, before, now) -> selectionChanged();
    private final ChangeListener<Boolean> onConnection;
    private final BooleanBinding nested;
    private final Hyperlink allLevels = Widgets.styled(new Hyperlink("Search all levels"), "search-all");
    private final Label flat = Widgets.paragraph("", "list-status");

    public HierarchyPanel(WorldSession session) {
        this.session = session;
        nested = SessionCapabilities.has(session, "hierarchy");
        model = new HierarchyModel(session);
        steps = new EntityCommandQueue(session);
        actions = new EntityActions(session, steps, this::reveal);
        clipboard = new ClipboardActions(session, steps, actions, EntityClipboard.SYSTEM, this::reveal);
        tree = new HierarchyListView(session, model, actions);
        search = new SearchField("Search entities by name or handle", "Search", Feather.SEARCH, model::search);
        search.setId("hierarchy-search");
        onConnection = (property, before, now) -> {
            clipboard.worldReplaced();
            tree.interrupt();
        };

        HBox toolbar = Widgets.row("list-toolbar", search);
        addCommands(toolbar);
        root.getStyleClass().add("hierarchy");
        root.getStylesheets()
                .addAll(
                        EditorTheme.sheet(VirtualRows.class, "lists.css"),
                        EditorTheme.sheet(HierarchyPanel.class, "hierarchy.css"));
        root.setTop(new VBox(toolbar, flat));
        nested.subscribe(
                has -> flat.setText(
                        has
                                ? ""
                                : SessionCapabilities.engine(session)
                                        + " has no hierarchy. A name that you give here is a label that the game does not see."));
        root.setCenter(tree);
        countMatches();
        connectSearchAndMenu();

        session.selection().entities().addListener(onSelection);
        session.editable().addListener(onConnection);
        session.selection().onJump(entity -> {
            search.clear();
            reveal(entity);
        });
        selectionChanged();
    }

    private void addCommands(HBox toolbar) {

        ObservableBooleanValue editable = session.editable();
        ObservableBooleanValue changeable = Bindings.and(editable, selected);
        ObservableBooleanValue movable = Bindings.and(changeable, nested);
        BooleanBinding creating = SessionCapabilities.creates(session).and(editable);
        BooleanBinding creatingChild = creating.and(movable);
        EditorCommand create = add(Menu.ENTITY, "New Entity", "Shortcut+Shift+N", creating, () -> create(false));
        add(Menu.ENTITY, "New Child", "Shortcut+Alt+N", creatingChild, () -> create(true));
        add(Menu.ENTITY, "Rename", "F2", changeable, this::rename);
        add(Menu.ENTITY, "Duplicate", "Shortcut+D", changeable, actions::duplicate);
        add(
                Menu.ENTITY,
                "Enable or Disable",
                "Shortcut+Shift+E",
                Bindings.and(changeable, BuiltInComponent.DISABLED.offeredBy(session)),
                actions::toggleEnabled);
        add(
                Menu.ENTITY,
                "Load or Unload Cluster",
                "Shortcut+Shift+L",
                Bindings.and(changeable, BuiltInComponent.CLUSTER.offeredBy(session)),
                actions::toggleCluster);
        EditorCommand delete = add(Menu.ENTITY, "Delete", "Delete", changeable, actions::delete);
        menu.getItems().add(new SeparatorMenuItem());
        add(Menu.EDIT, "Cut", "Shortcut+X", creating.and(selected), clipboard::cut);
        add(Menu.EDIT, "Copy", "Shortcut+C", selected, clipboard::copy);
        add(Menu.EDIT, "Paste", "Shortcut+V", creating, () -> clipboard.paste(false));
        add(Menu.EDIT, "Paste as Child", "Shortcut+Shift+V", creatingChild, () -> clipboard.paste(true));
        add(Menu.EDIT, "Copy Path", "Shortcut+Shift+C", selected, clipboard::copyPath);
        menu.getItems().add(new SeparatorMenuItem());
        add(Menu.ENTITY, "Move Up", "Alt+Up", movable, actions::moveUp);
        add(Menu.ENTITY, "Move Down", "Alt+Down", movable, actions::moveDown);
        add(Menu.ENTITY, "Move Into Previous", "Alt+Right", movable, actions::moveIn);
        add(Menu.ENTITY, "Move Out of Parent", "Alt+Left", movable, actions::moveOut);

        EditorCommand fold = ENTITY.command("Fold All", nested, model.tree()::foldAll);
        commands.add(fold);
        commands.add(EDIT.command("Select All", "Shortcut+A", ALWAYS, model::selectAll));
        commands.add(EDIT.command("Find Entity", "Shortcut+F", shown, search::requestFocus));
        toolbar.getChildren()
                .addAll(
                        create.iconButton(Feather.PLUS, Styles.BUTTON_ICON),
                        delete.iconButton(Feather.TRASH_2, Styles.BUTTON_ICON),
                        fold.iconButton(Feather.CHEVRONS_UP, Styles.BUTTON_ICON));
    }

    /** Adds a command to the window's menus and to the context menu. */
    private EditorCommand add(Menu where, String title, String keys, ObservableBooleanValue enabled, Runnable action) {
        EditorCommand command = where.command(title, keys, enabled, action);
        commands.add(command);
        menu.getItems().add(command.menuItem());
        return command;
    }

    private void countMatches() {
        Label matches = Widgets.label("", "list-status");
        Widgets.present(allLevels, false);
        VBox status = new VBox(matches, allLevels);
        model.scroll().onChange(() -> {
            int count = model.outline().size();
            matches.setText(DisplayText.entities(count) + " found");
            Widgets.present(matches, count > 0);
            root.setBottom(model.isSearching() ? status : null);
        });
    }

    private void connectSearchAndMenu() {
        Widgets.onKey(search, Set.of(KeyCode.DOWN, KeyCode.ENTER), () -> {
            model.search(search.getText());
            tree.rows().requestFocus();
            model.selector().choose(Math.max(0, model.selector().cursor()), RowSelector.Mode.REPLACE);
        });
        tree.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ESCAPE && model.isSearching()) {
                search.clear();
                key.consume();
            }
        });
        tree.setOnContextMenuRequested(request -> {
            Point2D at = request.isKeyboardTrigger()
                    ? tree.localToScreen(
                            40, Math.max(0, tree.rows().topOf(model.selector().cursor() + 1)))
                    : new Point2D(request.getScreenX(), request.getScreenY());
            menu.show(tree.getScene().getWindow(), at.getX(), at.getY());
            request.consume();
        });
        tree.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> menu.hide());
    }

    private void selectionChanged() {
        selected.set(!session.selection().get().isEmpty());
        tree.rows().repaint();
    }

    private void reveal(String entity) {
        model.reveal(entity, () -> {});
    }

    private void create(boolean asChild) {
        actions.create(asChild, entity -> {
            if (shown.get()) {
                renameInTree(entity);
            }
        });
    }

    private void rename() {
        String entity = session.selection().primary();
        if (entity != null && !tree.rename(entity)) {
            renameInTree(entity);
        }
    }

    private void renameInTree(String entity) {
        search.clear();
        model.reveal(entity, () -> tree.rename(entity));
    }

    /** Offers to continue a search in all of the project's levels. */
    public void onSearchAllLevels(Consumer<String> searcher) {
        allLevels.setOnAction(event -> searcher.accept(search.getText()));
        Widgets.present(allLevels, true);
    }

    /** Adds a command of another panel to the rows' menu. */
    public void addToMenu(EditorCommand command) {
        menu.getItems().add(command.menuItem());
    }

    public void setThumbnails(EntityThumbnails thumbnails) {
        tree.setThumbnails(thumbnails);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean show) {
        shown.set(show);
        model.setShown(show);
        if (!show) {
            tree.interrupt();
        }
    }

    @Override
    public List<EditorCommand> commands() {
        return List.copyOf(commands);
    }

    @Override
    public void close() {
        setShown(false);
        model.close();
        session.selection().entities().removeListener(onSelection);
        session.editable().removeListener(onConnection);
        nested.dispose();
    }
}
