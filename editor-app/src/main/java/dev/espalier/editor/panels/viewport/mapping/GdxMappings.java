package dev.espalier.editor.panels.viewport.mapping;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.editor.document.project.TypeMapping;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.stream.Stream;

/** The mappings of the components that the agent gives a libGDX game's actors and bodies, which need no project. */
public final class GdxMappings {
    private static final String BODY_TYPE = "com.badlogic.gdx.physics.box2d.Body";

    private static final TypeMapping ACTOR = mapping(
                    "Actor", "x", "y", "width", "height", "rotation", "scaleX", "scaleY", "originX", "originY")
            .with("space", "parent")
            .with("origin", "corner");

    private static final TypeMapping BODY = mapping(BODY_TYPE)
            .with("x", "position.x")
            .with("y", "position.y")
            .with("rotation", "angle")
            .with("angle", "radians");

    private GdxMappings() {}

    /** Maps each aspect to the field of its own name. */
    private static TypeMapping mapping(String type, String... aspects) {
        Value.Struct.Builder keys = Value.struct();
        Stream.of(aspects).forEach(aspect -> keys.put(aspect, aspect));
        return new TypeMapping(type, keys.build());
    }

    /** Whether these are the types of a {@code gdx} world, or of a pack or a recording of one. */
    public static boolean describes(Schema schema) {
        TypeDef actor = schema.find(ACTOR.type());
        return actor != null && actor.name().equals(ACTOR.type()) && actor.field("touchable") != null;
    }

    static boolean isBody(String type) {
        return type.equals(BODY_TYPE);
    }

    /** Whether a node is a scene2d actor, whose shape is its bounds. */
    public static boolean isActor(LevelNode node) {
        AspectField width = node.mapped() == null ? null : node.mapped().slots().get(MappedAspect.WIDTH);
        return width != null && width.component().equals(ACTOR.type());
    }

    static List<TypeMapping> of(Schema schema) {
        return !describes(schema) ? List.of() : schema.find(BODY_TYPE) == null ? List.of(ACTOR) : List.of(ACTOR, BODY);
    }
}
