// Everyday words that suggest how a kind looks. They belong to no game, and a kind with none of them is drawn too.

/** @typedef {import('./paint.js').Colour} Colour */
/** @typedef {[drawing: string, colour: Colour, size: number, words: string]} Entry */

/** @type {Entry[]} */
export const creatureWords = [
    ['adventurer', [212, 68, 52], 1, 'hero adventurer'],
    ['villager', [28, 35, 42], 1, 'man woman person villager farmer merchant keeper human elf dwarf gnome monk'],
    ['soldier', [350, 45, 45], 1, 'soldier guard knight warrior captain general archer king'],
    ['gunner', [85, 28, 38], 1, 'gunner marine trooper sniper shotgun rifleman'],
    ['mage', [275, 45, 50], 1, 'mage wizard shaman sorcerer sorceress priest priestess lich necromancer druid'],
    ['hag', [125, 24, 38], 1.3, 'hag witch crone mother'],
    ['goblin', [95, 42, 45], 0.9, 'goblin kobold orc gremlin'],
    ['skeleton', [210, 12, 68], 1, 'skeleton revenant'],
    ['zombie', [30, 22, 36], 1, 'zombie zombieman mummy ghoul undead vampire'],
    ['brute', [14, 38, 46], 1.2, 'brute ogre troll giant golem minotaur cyclops yeti baron ape'],
    ['demon', [2, 62, 50], 1, 'demon devil imp fiend gargoyle oni'],
    ['ghost', [200, 35, 66], 1, 'ghost spectre specter spirit soul wraith shade angel'],
    ['slime', [150, 55, 48], 0.9, 'slime blob ooze jelly brain'],
    ['eye', [345, 55, 48], 1, 'eye beholder elemental'],
    ['rodent', [25, 12, 56], 0.85, 'rat mouse rodent rabbit beaver'],
    ['hound', [32, 58, 56], 0.95, 'companion dog hound wolf fox cat lion tiger pet'],
    ['beast', [26, 36, 44], 1, 'beast animal bear boar bull cow deer goat horse sheep pig piglet elephant unicorn'],
    ['snake', [68, 62, 50], 0.95, 'snake cobra serpent viper worm naga'],
    ['frog', [128, 48, 48], 0.9, 'frog toad'],
    ['spider', [285, 18, 38], 1, 'spider arachnid scorpion crab insect beetle scarab ant'],
    ['bird', [38, 45, 74], 0.8, 'bird fowl chicken chick hen crow pigeon penguin'],
    ['bat', [265, 22, 46], 0.9, 'bat bee moth fairy'],
    ['dragon', [8, 60, 48], 1.1, 'dragon drake wyvern'],
    ['lizard', [105, 35, 42], 1, 'lizard reptile crocodile caiman turtle'],
    ['fish', [205, 35, 55], 1, 'fish shark kraken'],
];

/** @type {Entry[]} */
export const thingWords = [
    ['chest', [35, 50, 45], 0.9, 'chest hoard larder crate'],
    ['door', [30, 40, 40], 1, 'door gate'],
    ['portal', [268, 75, 62], 1.05, 'portal teleporter'],
    ['stairs', [0, 0, 60], 0.85, 'stairs ladder'],
    ['lever', [0, 0, 60], 0.9, 'lever switch handle'],
    ['trap', [0, 0, 60], 0.8, 'trap snare'],
    ['nest', [90, 35, 60], 1.1, 'nest egg'],
    ['torch', [30, 80, 55], 0.9, 'torch lamp candle candelabra fire'],
    ['tree', [120, 38, 38], 1, 'tree bush'],
    ['pillar', [35, 10, 48], 1, 'pillar column pole statue stalagmite'],
    ['barrel', [100, 22, 42], 1, 'barrel keg'],
    ['key', [46, 85, 58], 0.7, 'key keycard'],
    ['potion', [215, 80, 58], 0.65, 'potion flask bonus'],
    ['aid', [145, 60, 38], 0.7, 'medikit medkit stimpack bandage'],
    ['shield', [210, 25, 55], 0.7, 'armour armor shield suit'],
    ['gun', [0, 0, 50], 0.8, 'weapon gun rifle pistol'],
    ['rounds', [80, 28, 36], 0.55, 'ammo clip bullets shells rockets rocket cell arrows'],
    ['sack', [35, 50, 45], 0.7, 'pile sack bag backpack pickup loot'],
    ['bones', [0, 0, 80], 0.7, 'corpse dead skull skulls bones body victim torso gibs blood bloody hanging'],
    ['orb', [190, 85, 58], 0.7, 'orb sphere ball wisp spark'],
    ['sign', [32, 42, 46], 0.9, 'sign notice'],
    ['mark', [50, 30, 70], 0.9, 'spawner spawn start waypoint landing marker crossing'],
];

/** @type {[Colour, string][]} */
export const colourWords = [
    [[4, 68, 52], 'red ruby blood'],
    [[22, 92, 55], 'fire fireball flame burn burning lava rocket orange'],
    [[46, 85, 56], 'yellow gold golden shock stun'],
    [[112, 52, 45], 'green emerald grass poison poisoned venom'],
    [[195, 70, 66], 'ice frost glacier water'],
    [[216, 70, 56], 'blue sapphire'],
    [[280, 50, 54], 'purple amethyst'],
    [[28, 42, 38], 'brown bear imp'],
    [[215, 8, 56], 'grey gray stone iron wolf elephant'],
    [[40, 15, 84], 'white ivory albino polar sheep'],
    [[250, 12, 30], 'black dark ebony'],
];

/** @type {[number, string][]} */
export const sizeWords = [
    [0.8, 'baby tiny small little young short imp gnome dwarf'],
    [1.2, 'big great huge elder boss king queen'],
];
