package dev.espalier.editor.panels.tileset;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.tiles.TileExample;
import dev.espalier.editor.panels.tiles.TilesetProblems;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.scene.importing.SheetTiles;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.NoticeBanner;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tileset editor: the sheet in the middle of the window, and the {@link #controls} of its front page at the side. */
public final class TilesetPanel implements EditorPanel {
    final TilesetEditorModel model;
    final SheetView sheet;

    private final ViewportImageCache images;
    private final ObjectProperty<TilesetPage> page = new SimpleObjectProperty<>();
    private final TerrainPage terrains;
    private final ComboBox<TileLayerSummary.TileComponent> tilesets = Widgets.named(new ComboBox<>(), "Tileset");
    private final Label message = Widgets.hint("");
    private final Label advice = Widgets.stretch(Widgets.label("", "row-detail"));
    private final Label hovered = Widgets.wholeLabel("");
    private final ScrollPane side = Widgets.styled(new ScrollPane(), "tileset-side");
    private final VBox root;
    private List<Object> checked = List.of();
    private boolean shown;
    private boolean refreshing;

    public TilesetPanel(WorldSession session, ViewportImageCache images) {
        this.images = images;
        model = new TilesetEditorModel(session, images);
        sheet = new SheetView(model, page::get);
        terrains = new TerrainPage(model, sheet, this::refresh);
        List<TilesetPage> pages = List.of(
                new SlicePage(model, this::refresh),
                terrains,
                new CollisionPage(model, sheet, this::refresh),
                new TilePropertiesPage(model),
                new TileAnimationPage(model, this::refresh));
        page.set(terrains);
        FlowPane bar = Widgets.styled(new FlowPane(tilesets), "tileset-bar");
        for (TilesetPage it : pages) {
            ToggleButton button = Widgets.styled(new ToggleButton(it.title(), new FontIcon(it.icon())), Styles.FLAT);
            button.disableProperty().bind(model.proposal.isNotNull());
            bar.getChildren().add(Widgets.selector(button, page, it, chosen -> {
                sheet.cancel();
                page.set(chosen);
                sheet.requestFocus();
            }));
        }
        tilesets.setConverter(Widgets.converter(TileLayerSummary.TileComponent::name));
        tilesets.valueProperty().subscribe((before, now) -> {
            if (!refreshing && now != null) {
                choose(now.entity());
            }
        });
        message.setMouseTransparent(true);
        root = Widgets.styled(
                Widgets.column(new StackPane(sheet, message), bar, new ProposalBanner(model)), "tileset-panel");
        root.getChildren().add(statusBar());
        side.setFitToWidth(true);
        side.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        List.of(root, side)
                .forEach(it -> it.getStylesheets().add(EditorTheme.sheet(TilesetPanel.class, "tileset.css")));

        model.onChange(this::refresh);
        List.of(model.selection, model.proposal).forEach(it -> it.subscribe((before, now) -> refresh()));
        session.editable().addListener((property, before, now) -> refresh());
        page.subscribe((before, now) -> {
            before.setShown(false);
            now.setShown(shown);
            refresh();
        });
        sheet.pointer.subscribe(at -> {
            int id = at == null ? SheetLayout.NONE : model.layout().idAt(at.x(), at.y());
            hovered.setText(id == SheetLayout.NONE ? "" : "Tile " + id);
        });
    }

    private HBox statusBar() {
        Button fit = Widgets.styled(Widgets.button("", () -> sheet.frame(List.of())), Styles.FLAT, "tileset-zoom");
        fit.textProperty().bind(sheet.camera.map(camera -> Math.round(100 * camera.zoom()) + "%"));
        return Widgets.row(
                "tileset-status",
                advice,
                hovered,
                TilesetWidgets.small(Feather.ZOOM_OUT, "Zoom out", () -> sheet.zoomStep(-1)),
                Widgets.described(fit, "Fit the sheet in the view"),
                TilesetWidgets.small(Feather.ZOOM_IN, "Zoom in", () -> sheet.zoomStep(1)));
    }

    private void choose(long entity) {
        if (entity != model.state().held().entity()) {
            sheet.cancel();
            model.choose(entity);
            sheet.frame(List.of());
        }
    }

    /** Edits this entity's tileset, or the first if it has none. With an example, it proposes a terrain. */
    public void edit(long entity, @Nullable TileExample example) {
        model.whenLoaded(() -> {
            choose(entity);
            if (example != null && !model.tilesets().isEmpty()) {
                sheet.cancel();
                page.set(terrains);
                terrains.propose(example);
            }
        });
    }

    /** Reports the problems of the tileset that is shown, whenever it or its sheet has changed. */
    public void onProblems(Consumer<List<DocumentFinding>> listener) {
        LatestTaskRunner checks = new LatestTaskRunner();
        model.onChange(() -> {
            TilesetState state = model.stored();
            List<Object> now = List.of(state, images.version());
            if (!now.equals(checked)) {
                checked = now;
                checks.run(() -> UserFeedback.quietly(progress -> TilesetProblems.of(state.data(), new SheetTiles()))
                        .thenAccept(problems -> listener.accept(problems.stream()
                                .map(problem -> new DocumentFinding(
                                        false,
                                        problem,
                                        state.held().name(),
                                        HandleBits.text(state.held().entity())))
                                .toList())));
            }
        });
    }

    private void refresh() {
        if (refreshing) {
            return;
        }
        refreshing = true;
        try {
            showTilesets();
            TilesetPage front = page.get();
            side.setContent(model.tilesets().isEmpty() ? null : front.controls());
            front.controls().setDisable(!model.session.editable().get());
            front.refresh();
            advice.setText(
                    model.tilesets().isEmpty() || model.proposal.get() != null
                            ? ""
                            : front.tool().advice());
            message.setText(whyEmpty());
            sheet.requestLayout();
        } finally {
            refreshing = false;
        }
    }

    private void showTilesets() {
        Function<TileLayerSummary.TileComponent, String> key = it -> it.entity() + it.name();
        if (!model.tilesets().stream()
                .map(key)
                .toList()
                .equals(tilesets.getItems().stream().map(key).toList())) {
            tilesets.getItems().setAll(model.tilesets());
        }
        tilesets.setValue(tilesets.getItems().stream()
                .filter(it -> it.entity() == model.state().held().entity())
                .findFirst()
                .orElse(null));
        Widgets.present(tilesets, model.tilesets().size() > 1);
    }

    private String whyEmpty() {
        String image = model.state().tileset().image;
        if (model.tilesets().isEmpty()) {
            return model.isLoaded()
                    ? "This scene holds no tileset. For a layer's tileset file, press Edit tileset in the Tiles panel."
                    : "";
        }
        if (image.isEmpty()) {
            return model.layout().pictures().isEmpty() ? "This tileset has no image yet. Choose one under Slice." : "";
        }
        String problem = images.problem(model.state().imageUri(image), BoundingRect.at(0, 0));
        return problem == null
                ? ""
                : "The sheet cannot be shown: " + problem + "\nIts tiles keep their data. Choose it again under Slice.";
    }

    /** The controls of the front page, as a panel for a side dock. */
    public EditorPanel controls() {
        return new EditorPanel() {
            @Override
            public Node node() {
                return side;
            }

            @Override
            public void setShown(boolean now) {}
        };
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean now) {
        shown = now;
        images.setWatching(now);
        model.setShown(now);
        page.get().setShown(now);
        if (now) {
            model.whenLoaded(this::refresh);
        } else {
            sheet.cancel();
        }
    }

    /** Asks whether to keep what was learned from an example. */
    private static final class ProposalBanner extends NoticeBanner {
        ProposalBanner(TilesetEditorModel model) {
            super("terrain-proposal");
            addButtons(
                    Widgets.button("Keep", () -> model.keepPreview("Learn a terrain from the selection")),
                    Widgets.button("Discard", model::dropPreview));
            model.proposal.subscribe(text -> {
                say("info", Feather.ZAP, "Proposed terrain", Objects.toString(text, ""));
                setShown(text != null);
            });
        }
    }
}
