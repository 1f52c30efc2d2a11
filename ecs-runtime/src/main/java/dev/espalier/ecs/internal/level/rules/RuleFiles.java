package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;

/** Reads and writes rule files. Such a file is a scene, of which the first {@code TileRules} is used. */
public final class RuleFiles {
    public static final String ENDING = ".rules.json";

    private static final TypeInfo<TileRules> TYPE = new Registry().type(TileRules.class);

    private RuleFiles() {}

    /** Throws {@code ValueException} for a value that does not fit, as rules with one left out would be other rules. */
    public static TileRules fromValue(Value value) {
        return TYPE.fromValue(value, null);
    }

    /** The exception's message can be shown to the user. */
    public static TileRules read(byte[] bytes, String uri) throws IOException {
        try {
            ArchiveFiles.Opened opened = ArchiveFiles.open(bytes, null, uri);
            try (World world = opened.world()) {
                if (!opened.problems().isEmpty()) {
                    throw new IOException(opened.problems().get(0).toString());
                }
                Entity holder = world.view(TileRules.class).first();
                if (holder == null) {
                    throw new IOException(uri + " holds no TileRules");
                }
                return world.get(holder, TileRules.class);
            }
        } catch (EcsException e) {
            throw new IOException((e.getMessage().startsWith(uri) ? "" : uri + ": ") + e.getMessage(), e);
        }
    }

    /** The text of a rule file with other groups of rules and of values. The rest of the file stays. */
    public static byte[] replace(byte[] bytes, String uri, TileRules rules) throws IOException {
        read(bytes, uri);
        try (World world = ArchiveFiles.open(bytes, null, uri).world()) {
            TileRules held =
                    world.get(Objects.requireNonNull(world.view(TileRules.class).first()), TileRules.class);
            held.groups = rules.groups;
            held.valueGroups = rules.valueGroups;
            return textOf(world);
        }
    }

    private static byte[] textOf(World world) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Archives.snapshot(world, SaveOptions.defaults()).writeTo(out, ArchiveFormat.SCENE);
        return out.toByteArray();
    }

    public static byte[] write(String name, TileRules rules) {
        try (World world = ArchiveFiles.valueWorld()) {
            world.hierarchy().rename(world.create(rules), name);
            return textOf(world);
        }
    }
}
