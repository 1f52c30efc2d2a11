package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.inspector.internal.client.WorldClient;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Collectors;

/** Worlds written as {@code Level(Hero Door) Sky}. */
final class HierarchyFixtures {
    private HierarchyFixtures() {}

    static World of(String text) {
        World world = new World();
        Deque<Entity> parents = new ArrayDeque<>();
        Entity last = null;
        for (String word : text.replace("(", " ( ").replace(")", " ) ").split(" +", -1)) {
            if (word.equals("(")) {
                parents.push(last);
            } else if (word.equals(")")) {
                parents.pop();
            } else if (!word.isEmpty()) {
                last = add(world, parents.peek(), word);
            }
        }
        return world;
    }

    /** One root, {@code Crowd}, whose children are {@code n0} and so on. */
    static World crowd(int children) {
        World world = new World();
        Entity crowd = add(world, null, "Crowd");
        for (int i = 0; i < children; i++) {
            add(world, crowd, "n" + i);
        }
        return world;
    }

    static Entity add(World world, Entity parent, String name) {
        Entity entity = world.create();
        world.hierarchy().rename(entity, name);
        if (parent != null) {
            world.hierarchy().adopt(parent, entity);
        }
        return entity;
    }

    static String print(WorldClient client) {
        return print(client, null);
    }

    private static String print(WorldClient client, String parent) {
        return client.call(new WorldChildren(parent, 0, 1000)).join().rows().stream()
                .map(row -> row.name() + (row.children() == 0 ? "" : "(" + print(client, row.entity()) + ")"))
                .collect(Collectors.joining(" "));
    }
}
