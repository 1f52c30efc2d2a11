package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Texture;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import dev.espalier.reflect.internal.io.HeapBudget;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file of a map that the game loaded before the agent came, and the loader's parameters. A map knows neither,
 * so the map files around its images are read, and the one that is most like it counts. For a thread of the agent's.
 */
final class MapFileFinder {
    private static final Pattern WANTED = Pattern.compile("(?i).*\\.(tmx|tmj|tiled-project)");
    private static final int MAX_LEVELS_UP = 3;
    private static final int MAX_TRIED_IN_FULL = 4;

    /** Below this, the game has made the map by itself or has changed it beyond recognition. */
    private static final double MIN_LIKENESS = 0.4;

    /** A process's start is known only to the second, and no game has read its map that soon. */
    private static final long START_SLACK_MILLIS = 1000;

    /** @param texts what the files held, if that gave the very map; they may be overwritten while the search goes on */
    private record Trial(
            FileHandle file,
            MapLoaderSetup loader,
            double likeness,
            @Nullable TiledFileSet texts) {}

    private final MapFingerprint wanted;
    private final MapTextures textures;
    private final GameThreadCalls game;
    private final Set<FileHandle> seen = new HashSet<>();
    private final List<FileHandle> projects = new ArrayList<>();
    private final List<Trial> trials = new ArrayList<>();

    MapFileFinder(MapFingerprint wanted, MapTextures textures, GameThreadCalls game) {
        this.wanted = wanted;
        this.textures = textures;
        this.game = game;
    }

    /** For a map of an asset manager, which knows its file and its loader. */
    List<MapVersion> withFile(FileHandle file, Class<?> loader) throws IOException {
        for (int up = 0; up <= MAX_LEVELS_UP && projects.isEmpty(); up++) {
            projects.addAll(GameFiles.around(file, up, name -> name.endsWith(".tiled-project")));
        }
        return List.of(versionOf(bestSetup(file, loader)));
    }

    /** None if no file is much like the map, and several if they cannot be told apart. */
    List<MapVersion> search() throws IOException {
        Map<FileHandle, FileHandle> imageByFolder = new LinkedHashMap<>();
        for (Texture texture : textures.original.values()) {
            FileHandle image = Objects.requireNonNull(MapTextures.fileOf(texture));
            imageByFolder.putIfAbsent(image.parent(), image);
        }
        if (imageByFolder.isEmpty()) {
            tryAll(GameFiles.filesBelow(new File(".")).stream()
                    .filter(WANTED.asMatchPredicate())
                    .map(Gdx.files::internal)
                    .toList());
        }
        for (int up = 0; up <= MAX_LEVELS_UP && trials.stream().noneMatch(trial -> trial.likeness == 1); up++) {
            for (FileHandle image : imageByFolder.values()) {
                tryAll(GameFiles.around(image, up, WANTED.asMatchPredicate()));
            }
        }
        trials.sort(Comparator.comparingDouble(trial -> -trial.likeness));
        List<Trial> best = new ArrayList<>();
        for (Trial trial : trials) {
            if (trials.get(0).likeness == 1) {
                best.add(trial);
            } else if (best.size() < MAX_TRIED_IN_FULL) {
                best.add(bestSetup(trial.file, trial.loader.type()));
            }
        }
        double top = best.stream().mapToDouble(Trial::likeness).reduce(MIN_LIKENESS, Math::max);
        List<MapVersion> versions = new ArrayList<>();
        for (Trial trial : best) {
            if (trial.likeness == top) {
                versions.add(versionOf(trial));
            }
        }
        return versions;
    }

    private void tryAll(List<FileHandle> files) {
        List<FileHandle> fresh = files.stream().filter(seen::add).toList();
        fresh.stream().filter(file -> file.extension().equals("tiled-project")).forEach(projects::add);
        for (FileHandle file : fresh) {
            Class<?> loader = MapLoaderSetup.standardType(file, textures.atlas != null);
            if (loader != null && !projects.contains(file) && namesAnImage(file)) {
                FileHandle project = projects.isEmpty() ? null : projects.get(0);
                Trial usual = attempt(file, new MapLoaderSetup(loader, true, false, project));
                Trial turned =
                        usual.likeness > 0.9 ? usual : attempt(file, new MapLoaderSetup(loader, false, false, project));
                trials.add(turned.likeness > usual.likeness ? turned : usual);
            }
        }
    }

    /** Whether a file or its tilesets name one of the map's images, which costs less to find out than reading it as a map. */
    private boolean namesAnImage(FileHandle file) {
        if (textures.original.isEmpty() || textures.atlas != null) {
            return true;
        }
        Set<String> named = new HashSet<>();
        try {
            var unused = MapVersion.textsOf(file, image -> named.add(image.path()));
        } catch (IOException | RuntimeException unreadable) {
            return false;
        }
        return !Collections.disjoint(named, textures.original.keySet());
    }

    /** Of setups that give the same, the defaults win. */
    private Trial bestSetup(FileHandle file, Class<?> loader) {
        List<@Nullable FileHandle> choices =
                new ArrayList<>(projects.subList(0, Math.min(projects.size(), MAX_TRIED_IN_FULL)));
        choices.add(null);
        Trial best = new Trial(file, new MapLoaderSetup(loader, true, false, choices.get(0)), 0, null);
        for (FileHandle project : choices) {
            for (int flags = 0; flags < 4 && best.likeness < 1; flags++) {
                Trial trial = attempt(file, new MapLoaderSetup(loader, flags < 2, flags % 2 == 1, project));
                best = trial.likeness > best.likeness ? trial : best;
            }
        }
        return best;
    }

    private Trial attempt(FileHandle file, MapLoaderSetup loader) {
        try (HeapBudget memory = HeapBudget.forRequest("a map")) {
            TiledFileSet texts = MapVersion.textsOf(file, image -> {});
            memory.take(MapMemoryEstimate.bytesFor(texts.map()));
            Set<String> strange = new HashSet<>();
            double likeness =
                    wanted.likeness(new MapFingerprint(loader.load(file, asset -> standIn(asset, strange), game)));
            // Of two files that are alike, the one that needs no other image is the likelier.
            return strange.isEmpty()
                    ? new Trial(file, loader, likeness, likeness == 1 ? texts : null)
                    : new Trial(file, loader, likeness * 0.95, null);
        } catch (IOException | RuntimeException | HeapBudget.Exceeded notLoadable) {
            return new Trial(file, loader, 0, null);
        }
    }

    private Object standIn(AssetDescriptor<?> asset, Set<String> strange) {
        if (asset.type != Texture.class) {
            return textures.atlasFor(asset);
        }
        Texture own = textures.original.get(asset.fileName);
        if (own == null) {
            strange.add(asset.fileName);
            return textures.original.values().iterator().next();
        }
        return own;
    }

    private MapVersion versionOf(Trial trial) throws IOException {
        long start = ProcessHandle.current()
                .info()
                .startInstant()
                .map(instant -> instant.toEpochMilli() + START_SLACK_MILLIS)
                .orElse(0L);
        return MapVersion.read(trial.file, trial.loader, textures, start, trial.texts);
    }
}
