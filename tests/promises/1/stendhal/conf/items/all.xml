<items xmlns="stendhal">
  <item name="acorn">
    <type class="misc"/><implementation class-name="item.StackableItem"/>
    <attributes><quantity value="1"/></attributes>
  </item>
</items>
