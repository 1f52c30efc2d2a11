package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.tasks.UiFutures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Dimension2D;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/**
 * The tilesets of a world, the one that is being edited, and its selected tiles. An edit shows at once, before the world
 * has answered. For the UI thread.
 */
final class TilesetEditorModel {
    private static final int RECHECK_MILLIS = 250;

    final WorldSession session;
    final ViewportImageCache images;

    /** In the order in which they were chosen. */
    final ObjectProperty<List<Integer>> selection = new SimpleObjectProperty<>(List.of());

    /** What a proposal says about itself, while it waits to be kept or discarded. */
    final ObjectProperty<@Nullable String> proposal = new SimpleObjectProperty<>();

    final BooleanBinding editable;

    private final List<Runnable> listeners = new ArrayList<>();
    private final List<Runnable> whenLoaded = new ArrayList<>();
    private final LatestSubscription subscription = new LatestSubscription();
    private TileLayerSummary pushed = TileLayerSummary.NONE;
    private @Nullable TileLayerSummary world;
    private TilesetState stored = TilesetState.NONE;
    private @Nullable TilesetState preview;
    private SheetLayout layout = new SheetLayout(new Tileset(), null);
    private @Nullable List<UnaryOperator<TilesetState>> collected;
    private long wanted;
    private int sent;
    private int answered;

    TilesetEditorModel(WorldSession session, ViewportImageCache images) {
        this.session = session;
        this.images = images;
        editable = proposal.isNull().and(session.editable());
        images.onLoaded(() -> {
            if (subscription.isActive()) {
                changed();
            }
        });
    }

    void onChange(Runnable listener) {
        listeners.add(listener);
    }

    void setShown(boolean shown) {
        subscription.keep(
                shown,
                () -> session.watch(
                        ViewportRequest.dots(null).call(),
                        frame -> {
                            pushed = frame.tiling();
                            if (!pushed.equals(world)) {
                                read();
                            }
                        },
                        failure -> session.report("Could not read the tilesets", failure)));
    }

    /** A pushed result may be older than an edit that has been answered, and a call that is made now cannot be. */
    private void read() {
        int before = sent;
        if (answered == sent && subscription.isActive()) {
            var unused = session.call(ViewportRequest.dots(null).call()).thenAccept(frame -> {
                if (sent == before) {
                    take(frame.tiling());
                }
            });
        }
    }

    private void take(TileLayerSummary latest) {
        TileLayerSummary before = world;
        world = latest;
        if (before == null
                || !latest.tilesets().equals(before.tilesets())
                || !latest.colorKeys().equals(before.colorKeys())
                || !Objects.equals(latest.source(), before.source())) {
            choose(wanted);
        }
        List<Runnable> waiting = List.copyOf(whenLoaded);
        whenLoaded.clear();
        waiting.forEach(Runnable::run);
        if (!latest.tilesets().equals(pushed.tilesets()) || !latest.colorKeys().equals(pushed.colorKeys())) {
            // If an undo follows at once, the subscription never sees a difference.
            UiFutures.delayed(RECHECK_MILLIS).execute(this::read);
        }
    }

    /** Runs once the world has been read again. */
    void whenLoaded(Runnable action) {
        whenLoaded.add(action);
        read();
    }

    boolean isLoaded() {
        return world != null;
    }

    List<TileLayerSummary.TileComponent> tilesets() {
        return world == null ? List.of() : world.tilesets();
    }

    /** Edits this entity's tileset, or the first if it has none. */
    void choose(long entity) {
        TileLayerSummary all = Objects.requireNonNullElse(world, TileLayerSummary.NONE);
        TilesetState next = all.tilesets().stream()
                .filter(it -> it.entity() == entity)
                .findFirst()
                .or(() -> all.tilesets().stream().findFirst())
                .map(it -> TilesetState.of(it, all))
                .orElse(TilesetState.NONE);
        wanted = next.held().entity();
        if (wanted != stored.held().entity()) {
            selection.set(List.of());
        }
        if (wanted != stored.held().entity() || !stored.editsTo(next).isEmpty()) {
            preview = null;
            proposal.set(null);
        }
        stored = next;
        changed();
    }

    /** Without any preview. */
    TilesetState stored() {
        return stored;
    }

    /** With any preview. */
    TilesetState state() {
        return preview == null ? stored : preview;
    }

    TilesetData data() {
        return state().data();
    }

    SheetLayout layout() {
        return layout;
    }

    /** The pixels of a tile; null if it has none, or none yet. */
    @Nullable
    Image picture(int id) {
        Tileset.Picture it = TilesetPictures.picture(state().tileset(), id);
        return it == null ? null : images.tile(state().imageUri(it.image()), it);
    }

    /** The size of the sheet; null if there is none, or none yet. */
    @Nullable
    Dimension2D sheetSize(TilesetState state) {
        return state.tileset().image.isEmpty() ? null : images.size(state.data().locate(state.tileset().image));
    }

    List<TileInfo> selectedTiles() {
        return selection.get().stream().map(data()::tile).toList();
    }

    /** Shows a change without making it, in place of any earlier preview. */
    void preview(UnaryOperator<TilesetState> change) {
        preview = change.apply(stored);
        changed();
    }

    void dropPreview() {
        proposal.set(null);
        if (preview != null) {
            preview = null;
            changed();
        }
    }

    /** Makes what is previewed one step of the history. */
    void keepPreview(String label) {
        TilesetState next = state();
        proposal.set(null);
        edit(label, before -> next);
    }

    void editSelected(String label, UnaryOperator<TileInfo> change) {
        edit(label, state -> state.withTiles(selection.get(), change));
    }

    void editDetails(String label, Consumer<TilesetDraft> change) {
        edit(label, state -> state.withDetails(change));
    }

    /** Makes the edits of an action one step of the history. */
    void together(String label, Runnable action) {
        List<UnaryOperator<TilesetState>> changes = new ArrayList<>();
        collected = changes;
        try {
            action.run();
        } finally {
            collected = null;
        }
        edit(label, state -> {
            TilesetState next = state;
            for (UnaryOperator<TilesetState> change : changes) {
                next = change.apply(next);
            }
            return next;
        });
    }

    /** One step of the history, or none if nothing changes. */
    void edit(String label, UnaryOperator<TilesetState> change) {
        if (collected != null) {
            collected.add(change);
            return;
        }
        TilesetState next = change.apply(stored);
        List<Edit> edits = editable.get() ? stored.editsTo(next) : List.of();
        preview = proposal.get() == null ? null : preview;
        if (!edits.isEmpty()) {
            stored = next;
            sent++;
            CompletableFuture<?> done = session.edit(label, edits);
            session.reportFailure(label, done.whenComplete((result, failure) -> {
                answered++;
                whenLoaded(() -> choose(wanted));
            }));
        }
        changed();
    }

    private void changed() {
        layout = new SheetLayout(state().tileset(), sheetSize(state()));
        if (preview == null && layout.isComplete()) {
            selection.set(selection.get().stream().filter(layout::has).toList());
        }
        listeners.forEach(Runnable::run);
    }
}
