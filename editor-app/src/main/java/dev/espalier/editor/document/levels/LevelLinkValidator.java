package dev.espalier.editor.document.levels;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that the links of files lead somewhere, reading each level that they name once. It blocks on the disk. */
public final class LevelLinkValidator {
    /** A level's ids, or why it has none. */
    private record Target(Set<String> ids, String problem) {}

    private final Map<Path, Target> targets = new HashMap<>();
    private final @Nullable Schema game;

    /** With a game's types, a link is also refused in a field that is a plain entity there. */
    public LevelLinkValidator(@Nullable Schema game) {
        this.game = game;
    }

    /** A line for each broken link of a valid archive, which came from this file. */
    public List<String> problems(Path file, byte[] archive) {
        String text = new String(
                archive, PackFormat.matches(archive) ? StandardCharsets.ISO_8859_1 : DecodedText.charsetOf(archive));
        if (!text.contains(ValueTrees.LINK)) {
            return List.of();
        }
        Path absolute = file.toAbsolutePath().normalize();
        List<String> problems = new ArrayList<>();
        try (World world = ArchiveFiles.open(
                        archive, absolute.toUri(), file.toString(), game == null ? List.of() : game.types())
                .world()) {
            WorldAccess access = WorldInternals.inside(world);
            Map<String, String> ids = SceneContents.idsOf(access);
            for (EntityReference reference : EntityReference.allIn(world, absolute)) {
                String problem = LinkTarget.isLink(reference.value()) ? problemOf(reference) : "";
                if (!problem.isEmpty()) {
                    String id = ids.get(reference.entity());
                    String name = id == null ? null : access.tree().name(HandleBits.parse(reference.entity()));
                    String entity = id == null ? reference.entity() : name == null ? id : name + " (" + id + ")";
                    Value link = reference.value().asStruct().get(ValueTrees.LINK);
                    problems.add(file + lineOf(text, link, archive) + ": " + entity + ": " + reference.field()
                            + ": the link " + link + " " + problem);
                }
            }
        }
        return problems;
    }

    /** The line is known only where the link is written once, and as it is after loading. */
    private static String lineOf(String text, Value link, byte[] archive) {
        int at = text.indexOf(link.toString());
        return at < 0 || at != text.lastIndexOf(link.toString()) || PackFormat.matches(archive)
                ? ""
                : ":" + (text.substring(0, at).chars().filter(c -> c == '\n').count() + 1) + ":"
                        + (at - text.lastIndexOf('\n', at));
    }

    private String problemOf(EntityReference reference) {
        EntityAddress address = reference.address();
        if (address == null) {
            return "is not a relative path and an id, such as cave.scene.json#id";
        }
        if (game != null && game.find(reference.type().name()) != null && reference.kind() == Kind.Scalar.ENTITY) {
            return "is in a field that cannot lead to another level; declare it as an EntityLink";
        }
        Target target = targets.computeIfAbsent(address.file(), LevelLinkValidator::read);
        if (target.ids().contains(address.id())) {
            return "";
        }
        return "leads nowhere: "
                + (target.problem().isEmpty()
                        ? address.file().getFileName() + " has no entity with that id"
                        : target.problem());
    }

    private static Target read(Path file) {
        if (!Files.isRegularFile(file)) {
            return new Target(Set.of(), "there is no such file");
        }
        try (World world = LevelImporter.read(file)
                .open(String.valueOf(file.getFileName()), List.of())
                .world()) {
            return new Target(
                    Set.copyOf(SceneContents.idsOf(WorldInternals.inside(world)).values()), "");
        } catch (UncheckedIOException | EcsException e) {
            return new Target(Set.of(), String.valueOf(e.getMessage()));
        }
    }
}
