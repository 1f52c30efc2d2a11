package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.PackResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PoolRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** Helpers for loading and saving worlds that several commands share. */
final class CommandSupport {
    private CommandSupport() {}

    static ArchiveFiles.Opened open(Path file) {
        return LevelImporter.read(file).open(file.toString(), List.of());
    }

    /** Encodes a whole world in the format that a file's name asks for, without writing it. */
    static PackResult encode(WorldClient client, Path file) {
        return client.call(packing(file)).join();
    }

    static WorldPack packing(Path file) {
        return new WorldPack(
                ArchiveFiles.formatFor(file), null, false, uri(file).toString());
    }

    static Schema schema(Path file) {
        try {
            return SchemaFiles.read(file);
        } catch (ValueException e) {
            throw new CommandFailedException(e.problem(), e);
        }
    }

    static URI uri(Path file) {
        return file.toAbsolutePath().normalize().toUri();
    }

    /** The pools that are not empty, by name. */
    static List<PoolRow> pools(WorldClient client) {
        return client.call(new WorldPools()).join().stream()
                .filter(pool -> pool.size() > 0)
                .sorted(Comparator.comparing(PoolRow::name))
                .toList();
    }
}
