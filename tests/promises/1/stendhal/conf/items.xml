<groups xmlns="stendhal"><group uri="items/all.xml"/></groups>
