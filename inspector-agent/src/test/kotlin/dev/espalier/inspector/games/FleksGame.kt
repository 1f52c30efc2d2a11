package dev.espalier.inspector.games

import com.github.quillraven.fleks.Component
import com.github.quillraven.fleks.ComponentType
import com.github.quillraven.fleks.Entity
import com.github.quillraven.fleks.IntervalSystem
import com.github.quillraven.fleks.IteratingSystem
import com.github.quillraven.fleks.World.Companion.family
import com.github.quillraven.fleks.collection.MutableEntityBag
import com.github.quillraven.fleks.configureWorld

/** The Fleks game of the contract that every adapter keeps. */
internal class FleksGame : Console.Screen {
    data class Health(var hp: Int = 10) : Component<Health> {
        override fun type() = Health

        companion object : ComponentType<Health>()
    }

    class Follow(var target: Entity = Entity.NONE) : Component<Follow> {
        val allies = MutableEntityBag(1)

        override fun type() = Follow

        companion object : ComponentType<Follow>()
    }

    class Body(val messy: Messy) : Component<Body> {
        override fun type() = Body

        companion object : ComponentType<Body>()
    }

    class MoveSystem : IntervalSystem() {
        private val living = family { all(Health) }
        var hooked = false

        override fun onTick() {
            hooked = Throwable().stackTrace.any { "Espalier" in it.className }
            Console.moves++
            living.forEach { if (Console.poisoned && it[Health].hp == 5) it[Health].hp = -3 }
        }
    }

    class RenderSystem : IteratingSystem(family { all(Health) }) {
        private val batch = Console.newBatch()

        override fun onTick() {
            Console.renders++
            batch.begin()
            super.onTick()
            batch.end()
        }

        override fun onTickEntity(entity: Entity) = Console.draw(entity[Health].hp)
    }

    /** Fleks 2.4 removes an entity's components before it calls the hooks of its families. */
    private val descriptions = mutableMapOf<Entity, () -> String>()

    private val world = configureWorld {
        families {
            val living = family { all(Health) }
            onAdd(living) { entity ->
                val health = entity[Health]
                val following = if (entity has Follow) " following" else ""
                descriptions[entity] = { "${health.hp}$following" }
                hear("came", descriptions.getValue(entity)())
            }
            onRemove(living) { entity -> hear("went", descriptions.getValue(entity)()) }
        }
        systems {
            add(MoveSystem())
            add(RenderSystem())
        }
    }

    private val living = world.family { all(Health) }
    private var hero = Entity.NONE

    private fun hear(what: String, description: String) {
        check(!description.startsWith("666")) { "cursed" }
        Console.HEARD += "$what $description"
    }

    override fun world() = world

    override fun frame() = world.update(1 / 60f)

    override fun populate() {
        world.removeAll()
        hero =
            world.entity {
                it += Health(40)
                it += Body(Messy())
            }
        world.entity {
            it += Health(5)
            it += Follow(hero).apply { allies += hero }
        }
    }

    override fun replace(hp: Int) {
        living.forEach { if (it[Health].hp == hp) it.remove() }
        world.entity { it += Health(99) }
    }

    override fun spawn(count: Int) = repeat(count) { world.entity { it += Health(1) } }

    override fun census(): String {
        val seen = mutableListOf<String>()
        living.forEach { seen += hpOf(it) + (it.getOrNull(Follow)?.let { follow -> ">" + hpOf(follow.target) } ?: "") }
        return seen.sorted().joinToString(" ")
    }

    private fun hpOf(entity: Entity) =
        with(world) { if (entity.id >= 0 && entity in world && entity in living) "${entity[Health].hp}" else "nobody" }

    override fun fact(name: String): String =
        with(world) {
            when (name) {
                "entities" -> "$numEntities".also { check(numEntities == asEntityBag().size) }
                "hooked" -> "${system<MoveSystem>().hooked}"
                "body" -> "${hero[Body].messy}"
                "allies" -> {
                    val seen = mutableListOf<String>()
                    family { all(Follow) }.forEach { seen += "${it[Follow].allies.map(::hpOf)}" }
                    seen.sorted().joinToString(" ")
                }
                else -> "${system<MoveSystem>().enabled}"
            }
        }

    companion object {
        @JvmStatic
        fun main(args: Array<String>) {
            val console = Console(::FleksGame)
            while (console.frame()) Thread.sleep(2)
        }
    }
}
