package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.rules.LayerTiler;
import dev.espalier.ecs.internal.level.rules.RuleFiles;
import dev.espalier.ecs.internal.level.rules.TilingSetup;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a world's automatic layers, and ties the caches of their cells to each other. For the UI thread. */
final class AutoLayers {
    /** Rules, or why there are none. {@code version} is equal for as long as they are. */
    private record FoundRules(@Nullable TileRules rules, String problem, Object version) {}

    private record Prepared(List<@Nullable Object> version, LayerTiler tiler) {}

    private static final FoundRules LOADING = new FoundRules(null, "its rule file is still being read", "");

    private final WorldSession session;
    private final TilesetResolver tilesets;
    private final Runnable onLoaded;
    private final SerialTaskQueue strokes = new SerialTaskQueue();
    private final Map<String, FoundRules> ruleFiles = new HashMap<>();
    private final Map<Long, FoundRules> heldRules = new HashMap<>();
    private final Map<Long, Prepared> prepared = new HashMap<>();
    private Map<Long, AutoLayer> layers = Map.of();
    private TileLayerSummary summary = TileLayerSummary.NONE;
    private CompletableFuture<?> reading = CompletableFuture.completedFuture(true);
    private boolean shown;

    AutoLayers(WorldSession session, TilesetResolver tilesets, Runnable onLoaded) {
        this.session = session;
        this.tilesets = tilesets;
        this.onLoaded = onLoaded;
    }

    Collection<AutoLayer> all() {
        return layers.values();
    }

    /** Whether the user can paint now. */
    boolean isShown() {
        return shown;
    }

    void setShown(boolean now) {
        shown = now;
        layers.values().forEach(layer -> layer.showInputs(layer.tiles().shown()));
    }

    /** Hands a sender the edits that go with a stroke. It waits for earlier strokes, as it reads what they wrote. */
    CompletableFuture<?> send(
            Collection<AutoLayer> following,
            Map<LayerCellCache, Cells> painted,
            Function<List<Edit>, CompletableFuture<?>> sender) {
        CompletableFuture<?> done = strokes.submit(() -> StrokeRetiler.edits(following, painted)
                .thenCompose(edits -> sender.apply(edits).thenApply(result -> true)));
        session.expectStep(done);
        following.stream()
                .filter(layer -> !layer.isSound())
                .findFirst()
                .ifPresent(layer ->
                        session.announce("The tiles of " + layer.tiles().name() + " are left as they are: "
                                + layer.tiler().faults().get(0) + "."));
        return done;
    }

    /** Says whether a layer came, went or has another setup. The tilesets must follow the same summary. */
    boolean follow(TileLayerSummary latest, Collection<TileLayerView> views) {
        summary = latest;
        Map<TileLayerSummary.Layer, LayerCellCache> caches = new HashMap<>();
        for (TileLayerView view : views) {
            caches.put(view.state(), view.mirror);
            view.mirror.automatic = null;
            view.mirror.followers.clear();
        }
        for (TileLayerSummary.Layer state : latest.automatic()) {
            AutoLayer old = layers.get(state.held().entity());
            LayerCellCache hand = old == null ? new LayerCellCache(session, state, box -> {}) : old.hand();
            hand.follow(state);
            caches.put(state, hand);
        }
        Map<Long, AutoLayer> next = resolve(latest, caches::get);
        for (AutoLayer layer : next.values()) {
            layer.tiles().automatic = layer;
            layer.inputs().stream()
                    .filter(input -> !input.equals(layer.hand()))
                    .forEach(input -> input.followers.add(layer));
            layer.showInputs(layer.tiles().shown());
        }
        boolean changed = !next.equals(layers);
        layers = next;
        prepared.keySet().retainAll(next.keySet());
        return changed;
    }

    /** The layers of a summary that is newer than the viewport's, once their rule files have been read. */
    CompletableFuture<Collection<AutoLayer>> in(TileLayerSummary newer) {
        Collection<AutoLayer> found = detached(newer);
        return reading.isDone() ? CompletableFuture.completedFuture(found) : reading.thenApply(read -> detached(newer));
    }

    /** These are not tied to what is drawn. */
    private Collection<AutoLayer> detached(TileLayerSummary newer) {
        tilesets.follow(newer);
        Collection<AutoLayer> found = resolve(newer, state -> new LayerCellCache(session, state, box -> {}))
                .values();
        tilesets.follow(summary);
        return found;
    }

    /** What is wrong with the rules of each entity that has some, whether or not a layer follows them. */
    Map<TileLayerSummary.TileComponent, List<String>> brokenRules() {
        Map<TileLayerSummary.TileComponent, List<String>> broken = new LinkedHashMap<>();
        for (TileLayerSummary.TileComponent held : summary.rules()) {
            FoundRules found = heldRules.get(held.entity());
            if (found != null && found.rules != null) {
                broken.put(held, LayerTiler.brokenRules(found.rules));
            }
        }
        return broken;
    }

    private Map<Long, AutoLayer> resolve(
            TileLayerSummary from, Function<TileLayerSummary.Layer, @Nullable LayerCellCache> caches) {
        Map<Long, TileLayerSummary.Layer> grids = new HashMap<>();
        Map<Long, TileLayerSummary.Layer> tiles = new HashMap<>();
        from.layers().forEach(it -> (it.numbers() ? grids : tiles).put(it.held().entity(), it));
        Map<Long, TileLayerSummary.Layer> plain = new HashMap<>(tiles);
        from.automatic().forEach(it -> plain.remove(it.held().entity()));
        followRules(from);
        Map<Long, AutoLayer> found = new LinkedHashMap<>();
        for (TileLayerSummary.Layer hand : from.automatic()) {
            long entity = hand.held().entity();
            TileLayerSummary.Layer own = tiles.get(entity);
            if (own != null) {
                AutoTiles settings = TileComponentCodec.into(
                        new AutoTiles(), AutoTiles.class, hand.held().fields());
                TileLayerSummary.Layer values = grids.get(settings.source == null ? entity : settings.source.bits());
                TileLayerSummary.Layer mask = settings.mask == null ? null : plain.get(settings.mask.bits());
                List<String> missing = new ArrayList<>();
                if (values == null) {
                    missing.add(TilingSetup.NO_SOURCE);
                }
                if (settings.mask != null && mask == null) {
                    missing.add(TilingSetup.NO_MASK);
                }
                found.put(
                        entity,
                        new AutoLayer(
                                this,
                                tiler(hand.held(), settings, own.held(), from.source(), missing),
                                Objects.requireNonNull(caches.apply(own)),
                                Objects.requireNonNull(caches.apply(hand)),
                                values == null ? null : caches.apply(values),
                                mask == null ? null : caches.apply(mask)));
            }
        }
        return found;
    }

    private void followRules(TileLayerSummary from) {
        Map<Long, FoundRules> old = new HashMap<>(heldRules);
        heldRules.clear();
        for (TileLayerSummary.TileComponent it : from.rules()) {
            FoundRules known = old.get(it.entity());
            heldRules.put(
                    it.entity(), known != null && known.version.equals(it.fields()) ? known : decode(it.fields()));
        }
    }

    private static FoundRules decode(Value.Struct fields) {
        try {
            return new FoundRules(RuleFiles.fromValue(fields), "", fields);
        } catch (ValueException e) {
            return new FoundRules(null, "its rules cannot be read: " + e.getMessage(), fields);
        }
    }

    private LayerTiler tiler(
            TileLayerSummary.TileComponent held,
            AutoTiles settings,
            TileLayerSummary.TileComponent layer,
            @Nullable String firstFile,
            List<String> missing) {
        FoundRules rules = rulesOf(settings, held.source() == null ? firstFile : held.source());
        if (rules != null && rules.rules == null) {
            missing.add(rules.problem);
        }
        TileLayer tiles = TileComponentCodec.into(new TileLayer(), TileLayer.class, layer.fields());
        List<@Nullable TilesetData> data = new ArrayList<>();
        tiles.tilesets.forEach(
                link -> data.add(tilesets.find(link, layer.source()).data()));
        List<@Nullable Object> version =
                Arrays.asList(held.fields(), layer.fields().get("grid"), rules, data, missing);
        Prepared known = prepared.get(held.entity());
        if (known == null || !known.version.equals(version)) {
            TilingSetup setup =
                    new TilingSetup(settings, tiles.grid, rules == null ? null : rules.rules, data, missing);
            known = new Prepared(version, LayerTiler.of(setup));
            prepared.put(held.entity(), known);
        }
        return known.tiler;
    }

    private @Nullable FoundRules rulesOf(AutoTiles settings, @Nullable String source) {
        Entity holder = settings.rules;
        if (holder != null) {
            return heldRules.getOrDefault(holder.bits(), new FoundRules(null, TilingSetup.NO_RULES, ""));
        }
        if (settings.rulesFile.isEmpty()) {
            return null;
        }
        return ruleFiles.computeIfAbsent(new AssetUriResolver(source).resolve(null, settings.rulesFile), file -> {
            load(file);
            return LOADING;
        });
    }

    private void load(String file) {
        CompletableFuture<?> done = UserFeedback.quietly(progress -> read(file)).thenAccept(found -> {
            FoundRules old = ruleFiles.get(file);
            if (old == null || !old.version.equals(found.version)) {
                ruleFiles.put(file, found);
                onLoaded.run();
            }
        });
        reading = CompletableFuture.allOf(reading, done);
    }

    private static FoundRules read(String file) {
        try {
            byte[] bytes = LocalFileReader.bytes(file);
            return new FoundRules(RuleFiles.read(bytes, file), "", ByteBuffer.wrap(bytes));
        } catch (IOException | IllegalArgumentException e) {
            String problem = TilingSetup.UNREADABLE_RULES + e.getMessage();
            return new FoundRules(null, problem, problem);
        }
    }

    /** Reads every rule file again; each keeps its old rules until the new ones are there. */
    CompletableFuture<?> reload() {
        ruleFiles.keySet().forEach(this::load);
        return reading;
    }
}
