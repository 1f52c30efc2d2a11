package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.files.FileHandle;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Has the path of one of the game's files, and the content that a {@link TiledFileSet} has for it, if it has any. */
final class BundledFileHandle extends FileHandle {
    private final FileHandle games;
    private final Map<String, byte[]> files;

    /** The path from the map's folder. */
    final String key;

    private BundledFileHandle(FileHandle games, String key, Map<String, byte[]> files) {
        super(games.path());
        type = games.type();
        this.games = games;
        this.key = key;
        this.files = files;
    }

    /** Stands for the game's map, whatever name the set has for it. */
    static BundledFileHandle ofMap(FileHandle games, TiledFileSet version) {
        Map<String, byte[]> files = new HashMap<>(version.files());
        files.put(games.name(), version.map());
        return new BundledFileHandle(games, games.name(), files);
    }

    byte @Nullable [] bundled() {
        return files.get(key);
    }

    /** A handle that keeps no other file in memory, for a texture to hold. */
    FileHandle alone() {
        byte[] bytes = bundled();
        return bytes == null ? games : new BundledFileHandle(games, key, Map.of(key, bytes));
    }

    @Override
    public FileHandle parent() {
        return new BundledFileHandle(games.parent(), TiledFileSet.resolve(key, ".."), files);
    }

    @Override
    public FileHandle child(String name) {
        return new BundledFileHandle(games.child(name), TiledFileSet.resolve(key, name), files);
    }

    @Override
    public FileHandle sibling(String name) {
        return parent().child(name);
    }

    @Override
    public InputStream read() {
        byte[] bytes = bundled();
        return bytes == null ? games.read() : new ByteArrayInputStream(bytes);
    }

    @Override
    public long length() {
        byte[] bytes = bundled();
        return bytes == null ? games.length() : bytes.length;
    }

    @Override
    public boolean exists() {
        return bundled() != null || games.exists();
    }
}
