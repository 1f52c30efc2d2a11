package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSystems;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectRootsCall;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSearch;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.RootRow;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.FieldActions.Action;
import dev.espalier.editor.document.session.FieldActions.ObjectTarget;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.panels.fields.view.FieldRow;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.SearchField;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.FieldPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Browses a running game from its application, its screen, its systems and its static fields. */
public final class ObjectsPanel implements EditorPanel {
    private final WorldSession session;
    private final ChangeHighlighter flashes = new ChangeHighlighter();
    private final LatestSubscription systemList = new LatestSubscription();
    private final ObjectTree tree;
    private final ObjectFavourites favourites;
    private final ObjectNode pinned;
    private final ObjectNode systems;
    private final ObjectNode statics;
    private final ObjectNode results;
    private final Map<ObjectNode, ObjectRow> rows = new HashMap<>();
    private final SystemQueryView queries;
    private final Label systemTitle = Widgets.stretch(Widgets.label("", "system-title"));
    private final Node systemHeading;
    private final Label problem = Widgets.hiddenWhileEmpty(Widgets.paragraph("", "muted"));
    private final VBox list = Widgets.styled(new VBox(), "object-list");
    private final ScrollPane scroller = new ScrollPane(list);
    private final SearchField searchField;
    private final VBox root;
    private List<ObjectNode> application = List.of();
    private List<RootRow> applicationRoots = List.of();
    private @Nullable ObjectNode selectedSystem;
    private CompletableFuture<?> search = CompletableFuture.completedFuture(true);
    private boolean searching;
    private boolean staticsWereOpen;
    private boolean shown;

    /** @param program identifies the game across its runs, for its favourites; empty if it is not known */
    public ObjectsPanel(WorldSession session, Path home, String program) {
        this.session = session;
        tree = new ObjectTree(session, this::tops, this::refresh);
        pinned = ObjectNode.folder(tree, "Favourites");
        systems = ObjectNode.folder(tree, "Systems");
        statics = ObjectNode.folder(tree, "Static fields");
        results = ObjectNode.folder(tree, "Found");
        queries = new SystemQueryView(session);
        systemHeading = Widgets.row(
                "parts", systemTitle, Widgets.toolButton(Feather.X, "Show all objects", () -> showSystem(null)));
        searchField = new SearchField("Search objects", "Search by field or class name", Feather.SEARCH, this::search);
        scroller.setFitToWidth(true);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        root = Widgets.styled(Widgets.column(scroller, Widgets.row("object-search", searchField)), "objects", "fields");
        root.getStylesheets().addAll(List.of(EditorTheme.sheet(FieldRow.class, "fields.css"), sheet()));
        root.setAccessibleText("Objects");
        root.setMinSize(240, 0);
        favourites = new ObjectFavourites(home, program, this::showFavourites);
        pinned.setOpen(true);
        results.setOpen(true);
        showFavourites();
        session.reportFailure("Could not read the favourites", favourites.load());
        session.fieldActions().offerForObjects(this::favouriteAction);
        session.editable().addListener(changed -> tree.changed());
        session.source().addListener(changed -> readRoots());
    }

    static String sheet() {
        return EditorTheme.sheet(ObjectsPanel.class, "objects.css");
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean now) {
        shown = now;
        tree.setShown(now);
        // Listing the roots goes through all of the game's classes, so it is not polled.
        systemList.restart(now, () -> session.watch(new WorldSystems(), all -> readRoots(), error -> {}));
        queries.follow(now && selectedSystem != null ? systemTitle.getText() : null);
        if (!now) {
            flashes.clear();
        }
    }

    /** Shows one system alone, with its queries and their entities. Null goes back to all objects. */
    public void showSystem(@Nullable String name) {
        searchField.clear();
        selectedSystem = name == null
                ? null
                : new ObjectNode(
                        tree, "Fields", new ObjectAddress(ObjectMessages.SYSTEM + name, FieldPath.root()), "", true);
        systemTitle.setText(Objects.requireNonNullElse(name, ""));
        queries.follow(shown ? name : null);
        scroller.setVvalue(0);
        if (selectedSystem != null) {
            selectedSystem.setOpen(true);
        }
        tree.changed();
    }

    private List<ObjectNode> tops() {
        if (searching || selectedSystem != null) {
            return List.of(searching ? results : Objects.requireNonNull(selectedSystem));
        }
        return Stream.of(List.of(pinned), application, List.of(systems, statics))
                .flatMap(List::stream)
                .toList();
    }

    private void refresh() {
        if (statics.isOpen() && !staticsWereOpen) {
            readRoots();
        }
        staticsWereOpen = statics.isOpen();
        List<Node> parts = new ArrayList<>(
                !searching && selectedSystem != null ? List.of(systemHeading, queries) : List.of(problem));
        List<ObjectNode> tops = tops();
        rows.keySet().retainAll(tops);
        for (ObjectNode top : tops) {
            ObjectRow row = rows.computeIfAbsent(top, absent -> new ObjectRow(top, flashes));
            row.refresh();
            parts.add(row);
        }
        if (!parts.equals(list.getChildren())) {
            list.getChildren().setAll(parts);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is shown in the panel.
    private void readRoots() {
        if (shown) {
            session.call(new ObjectRootsCall()).whenComplete((roots, failure) -> {
                String why = session.past().getValue().isPresent()
                        ? "A recording has no objects. Go back to the present to see them."
                        : failure == null ? "" : ObjectTree.explain(failure);
                problem.setText(why);
                if (failure == null) {
                    showRoots(roots);
                }
            });
        }
    }

    private void showRoots(List<RootRow> roots) {
        List<RootRow> games = roots.stream()
                .filter(row -> row.root().equals(ObjectMessages.GAME))
                .toList();
        if (!games.equals(applicationRoots)) {
            applicationRoots = games;
            application = new ArrayList<>();
            for (RootRow game : games) {
                application.add(new ObjectNode(
                        tree, "Application", new ObjectAddress(game.root(), FieldPath.root()), "", true));
                if (game.screen() != null) {
                    application.add(new ObjectNode(
                            tree, "Screen", new ObjectAddress(game.root(), FieldPath.parse(game.screen())), "", true));
                }
            }
        }
        List<ObjectNode> ofSystems = members(roots, ObjectMessages.SYSTEM);
        systems.setMembers(ofSystems, DisplayText.count(ofSystems.size(), "system", "systems"));
        List<ObjectNode> ofClasses = members(roots, ObjectMessages.STATIC);
        statics.setMembers(
                ofClasses.stream()
                        .sorted(Comparator.comparing(node -> node.label))
                        .toList(),
                ofClasses.isEmpty()
                        ? "None, or no agent is attached"
                        : DisplayText.count(ofClasses.size(), "class", "classes"));
    }

    private List<ObjectNode> members(List<RootRow> roots, String prefix) {
        return roots.stream()
                .filter(row -> row.root().startsWith(prefix))
                .map(row -> {
                    ObjectAddress address = new ObjectAddress(row.root(), FieldPath.root());
                    return new ObjectNode(tree, ObjectNode.titleOf(address), address, row.type(), false);
                })
                .toList();
    }

    /** Rows that are named by the end of their paths, since the start is the same for many. */
    private List<ObjectNode> standingAlone(List<ObjectAddress> addresses) {
        return addresses.stream()
                .map(address -> {
                    List<FieldPath.Step> steps = address.path().steps();
                    String label = steps.size() <= 2
                            ? ObjectNode.titleOf(address)
                            : "…" + new FieldPath(steps.subList(steps.size() - 2, steps.size()));
                    return new ObjectNode(tree, label, address, "", true);
                })
                .toList();
    }

    private void showFavourites() {
        List<ObjectAddress> all = favourites.all();
        pinned.setMembers(standingAlone(all), all.isEmpty() ? "Right-click a field to add it" : "");
    }

    /** An entity's handle means nothing in the game's next run, so its fields cannot be favourites. */
    private List<Action> favouriteAction(ObjectTarget target) {
        ObjectAddress address = target.address();
        if (!address.root().equals(ObjectMessages.GAME) && !address.root().contains(":")) {
            return List.of();
        }
        boolean adding = !favourites.contains(address);
        return List.of(new Action(
                null,
                adding ? "Add to Favourites" : "Remove from Favourites",
                true,
                () -> session.reportFailure("Could not keep the favourites", favourites.set(address, adding))));
    }

    private void search(String text) {
        search.cancel(false);
        searching = !text.isBlank();
        results.setMembers(List.of(), "Searching…");
        if (searching) {
            search = session.call(new ObjectSearch(text, null)).whenComplete((result, failure) -> {
                if (!searchField.getText().equals(text)) {
                    return;
                }
                if (failure != null) {
                    results.setMembers(List.of(), ObjectTree.explain(failure));
                } else {
                    String count = DisplayText.count(result.found().size(), "match", "matches");
                    results.setMembers(
                            standingAlone(result.found()),
                            result.complete() ? count : count + " among the nearest objects");
                }
            });
        }
    }
}
